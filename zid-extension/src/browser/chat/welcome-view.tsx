import { nls } from '@theia/core';
import * as React from '@theia/core/shared/react';
import { nameOf } from '../../common/text/paths';
import { Icon } from './chat-controls';

/** What an empty chat shows. An example goes into the input, to be changed or sent. */
export function WelcomeView({ activeFile, onPick }: { activeFile?: string; onPick: (text: string) => void }): React.ReactNode {
    const examples = [
        activeFile
            ? { icon: 'file-code', text: nls.localize('zid/chat/exampleFile', 'Explain {0}', nameOf(activeFile)) }
            : { icon: 'book', text: nls.localize('zid/chat/exampleProject', 'What does this project do?') },
        { icon: 'beaker', text: nls.localize('zid/chat/exampleTests', 'How do I run the tests?') },
        { icon: 'record-keys', text: nls.localize('zid/chat/exampleKey', 'Which key opens the command palette?') }
    ];
    return <div className='zid-chat-welcome'>
        <Icon name='comment-discussion' />
        <h2>{nls.localize('zid/chat/welcome', 'What are we working on?')}</h2>
        <p>{nls.localize('zid/chat/welcomeDetail', 'zid answers questions about your code, changes files and runs editor commands.')}</p>
        {examples.map(({ icon, text }) => <button key={icon} type='button' className='zid-chat-button' onClick={() => onPick(text)}>
            <Icon name={icon} />{text}
        </button>)}
    </div>;
}
