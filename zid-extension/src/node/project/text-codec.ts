import { isUtf8 } from 'node:buffer';
import type { BinaryBuffer } from '@theia/core/lib/common/buffer';
import type { EncodingService } from '@theia/core/lib/common/encoding-service';

export interface DecodedText {
    text: string;
    encoding: string;
    /** The bytes of `text` in this file's encoding and with its byte-order mark. `undefined` if they would not read back as `text`. */
    encode(text: string): Buffer | undefined;
}

interface Codec {
    decode(bytes: Buffer): string;
    encode(text: string): Buffer;
}

const BYTE_ORDER_MARK = /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/;
/** Control characters that text does not hold. */
const BINARY = /[^\P{Cc}\t-\r\x1a\x1b\x7f-\x9f]/gu; // eslint-disable-line no-control-regex
const UTF8_SEQUENCES = /(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})|[\x80-\xff]/g;
const STRAY_BYTE_BASE = 0xf700;

const UTF8: Codec = { decode: bytes => bytes.toString(), encode: text => Buffer.from(text) };

/** UTF-8 with stray bytes. Each stands in the text as a private-use character, so that it survives an edit. */
const DAMAGED_UTF8: Codec = {
    decode: bytes => bytes.toString('latin1').replace(UTF8_SEQUENCES, sequence => {
        const raw = Buffer.from(sequence, 'latin1');
        return isUtf8(raw) ? raw.toString() : String.fromCharCode(...Array.from(raw, byte => STRAY_BYTE_BASE + byte));
    }),
    encode: text => Buffer.concat(text.split(/([\uf780-\uf7ff])/).map((part, index) =>
        index % 2 ? Buffer.of(part.charCodeAt(0) - STRAY_BYTE_BASE) : Buffer.from(part)))
};

export const NEW_FILE: DecodedText = decodeWith('utf8', UTF8, Buffer.alloc(0), Buffer.alloc(0));

/** The text, under an encoding that gives the same bytes back. `undefined` for binary content. */
export async function decodeText(bytes: Buffer): Promise<DecodedText | undefined> {
    const mark = bytes.subarray(0, BYTE_ORDER_MARK.exec(bytes.toString('latin1', 0, 3))?.[0].length ?? 0);
    const body = bytes.subarray(mark.length);
    if (isUtf8(bytes) && !bytes.includes(0)) {
        // Valid UTF-8 is rarely an accident, so it may hold more control characters: separators, or a terminal's backspaces.
        return unlessBinary(decodeWith('utf8', UTF8, mark, body), 0.3);
    }
    for (const [encoding, codec] of await likelyCodecs(bytes)) {
        const decoded = decodeWith(encoding, codec, mark, body);
        if (codec.encode(decoded.text).equals(body)) {
            return unlessBinary(decoded, 0.02);
        }
    }
    return undefined;
}

function unlessBinary(decoded: DecodedText, controlShare: number): DecodedText | undefined {
    const { text } = decoded;
    return text.includes('\0') || (text.match(BINARY)?.length ?? 0) > text.length * controlShare ? undefined : decoded;
}

function decodeWith(encoding: string, codec: Codec, mark: Buffer, body: Buffer): DecodedText {
    return {
        text: codec.decode(body),
        encoding,
        encode(text) {
            const bytes = codec.encode(text);
            return codec.decode(bytes) === text ? Buffer.concat([mark, bytes]) : undefined;
        }
    };
}

async function likelyCodecs(bytes: Buffer): Promise<[string, Codec][]> {
    const { service, wrap } = await loadEncodings();
    const named = (encoding: string): [string, Codec] => [encoding, {
        decode: body => service.decode(wrap(body), encoding),
        encode: text => Buffer.from(service.encode(text, { encoding, hasBOM: false }).buffer)
    }];
    const { encoding, seemsBinary } = await service.detectEncoding(wrap(bytes));
    if (seemsBinary || encoding?.startsWith('utf16')) {
        return encoding ? [named(encoding)] : [];
    }
    const raw = bytes.toString('latin1');
    const sequences = raw.match(UTF8_SEQUENCES) ?? [];
    if (encoding || sequences.filter(sequence => sequence.length > 1).length * 2 >= sequences.length) {
        return [['utf8', DAMAGED_UTF8], named('latin1')];
    }
    // The guess is sound for scripts that are written wholly outside ASCII, and a toss-up for a few accented letters.
    const inRuns = raw.match(/[\x80-\xff]{4,}/g)?.join('').length ?? 0;
    const guess = inRuns >= Math.max(sequences.length / 2, 12) ? (await service.detectEncoding(wrap(bytes), true)).encoding : undefined;
    return [...guess && service.exists(guess) ? [guess] : [], .../[\x80-\x9f]/.test(raw) ? ['windows1252'] : [], 'latin1'].map(named);
}

/** On demand: most projects never need it, and it is slow to load. */
async function loadEncodings(): Promise<{ service: EncodingService; wrap: (bytes: Buffer) => BinaryBuffer }> {
    const [{ EncodingService }, { BinaryBuffer }] = await Promise.all([
        import('@theia/core/lib/common/encoding-service.js'), import('@theia/core/lib/common/buffer.js')
    ]);
    return { service: new EncodingService(), wrap: BinaryBuffer.wrap };
}
