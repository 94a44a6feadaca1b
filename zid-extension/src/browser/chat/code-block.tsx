import { nls } from '@theia/core';
import * as React from '@theia/core/shared/react';
import { CopyButton, IconButton, LinksContext, SeenContext } from './chat-controls';
import { ColouredLine, colourLines, findLanguage, watchTokenizer } from './code-colours';

interface CodeProps {
    code: string;
    /** A fence's word or a file's name. */
    language: string;
}

export function CodeBlock({ code, language }: CodeProps): React.ReactNode {
    const links = React.useContext(LinksContext);
    return <div className='zid-chat-code' data-language={language}>
        <div className='zid-chat-actions'>
            <CopyButton label={nls.localize('zid/chat/copyCode', 'Copy Code')} getText={() => code} />
            <IconButton icon='insert' label={nls.localize('zid/chat/insertCode', 'Insert at Cursor')} onClick={() => links.insert(code)} />
        </div>
        <Code code={code} language={language} />
    </div>;
}

export function Code({ code, language }: CodeProps): React.ReactNode {
    const seen = React.useContext(SeenContext);
    const [colour, setColour] = React.useState<(text: string) => ColouredLine[]>();
    React.useEffect(() => {
        const id = seen && findLanguage(language);
        const watcher = id ? watchTokenizer(id, tokenizer => {
            let lines: ColouredLine[] = [];
            setColour(() => tokenizer && ((text: string) => lines = colourLines(text, tokenizer, lines)));
        }) : undefined;
        return () => {
            watcher?.dispose();
            setColour(undefined);
        };
    }, [language, seen]);
    return <pre><code>{colour ? colour(code).map((line, index) => <Line key={index} line={line} first={index === 0} />) : code}</code></pre>;
}

const Line = React.memo(({ line, first }: { line: ColouredLine; first: boolean }) => <>
    {first ? '' : '\n'}
    {line.spans.map(({ text, className }, index) => <span key={index} className={className}>{text}</span>)}
</>);
