import { EventEmitter, once } from 'node:events';
import { PassThrough, Writable } from 'node:stream';

/** A process's streams and signals: pipes, or a terminal without colours. */
export class FakeHost extends EventEmitter {
    out = '';
    err = '';
    readonly stdin;
    readonly stdout;
    readonly stderr;

    constructor(isTTY = false) {
        super();
        const output = (name: 'out' | 'err') => Object.assign(new Writable({
            write: (bytes, _encoding, done) => {
                this[name] += bytes;
                this.emit('output');
                done();
            }
        }), { isTTY, columns: 80 });
        this.stdin = Object.assign(new PassThrough(), { isTTY });
        this.stdout = output('out');
        this.stderr = output('err');
    }

    get events() {
        return this.out.trimEnd().split('\n').map(line => JSON.parse(line));
    }

    async untilShown(text: string) {
        while (!(this.out + this.err).includes(text)) {
            await once(this, 'output');
        }
    }
}
