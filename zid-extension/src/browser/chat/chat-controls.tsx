import { nls } from '@theia/core';
import { codicon } from '@theia/core/lib/browser';
import * as React from '@theia/core/shared/react';
import type { ChatLinks } from './chat-links';
import type { FileMention } from './file-mentions';

const COPIED_MS = 1500;

export const LinksContext = React.createContext<ChatLinks>(undefined!);
/** Whether this turn has been scrolled to. Colours and file links wait for that, so that a long chat opens at once. */
export const SeenContext = React.createContext(false);

export function IconButton({ icon, label, onClick }: { icon: string; label: string; onClick: () => void }): React.ReactNode {
    return <button type='button' className='zid-chat-button' title={label} aria-label={label} onClick={onClick}>
        <Icon name={icon} />
    </button>;
}

export function Icon({ name, spin }: { name: string; spin?: boolean }): React.ReactNode {
    return <span className={codicon(name) + (spin ? ' codicon-modifier-spin' : '')} aria-hidden />;
}

export function CopyButton({ label, getText }: { label: string; getText: () => string }): React.ReactNode {
    const links = React.useContext(LinksContext);
    const [copied, setCopied] = React.useState(false);
    const copy = async (): Promise<void> => {
        await links.copy(getText());
        setCopied(true);
        setTimeout(() => setCopied(false), COPIED_MS);
    };
    return <IconButton icon={copied ? 'check' : 'copy'} label={copied ? nls.localize('zid/chat/copied', 'Copied') : label} onClick={copy} />;
}

/** Has no `href`, because a browser looks up and connects to such addresses before any click. */
export function Link({ target, onOpen, children }: React.PropsWithChildren<{ target: string; onOpen: () => void }>): React.ReactNode {
    const openOnEnter = (event: React.KeyboardEvent): void => {
        if (event.key === 'Enter') {
            onOpen();
        }
    };
    return <span className='zid-chat-link' role='link' tabIndex={0} title={target} onClick={onOpen} onKeyDown={openOnEnter}>{children}</span>;
}

/** A link if the project has that file, and plain text otherwise. */
export function FileLink({ path: name, line, children }: React.PropsWithChildren<FileMention>): React.ReactNode {
    const links = React.useContext(LinksContext);
    const seen = React.useContext(SeenContext);
    const [found, setFound] = React.useState<{ name: string; path?: string }>();
    React.useEffect(() => {
        if (seen) {
            void links.findFile(name).then(path => setFound({ name, path }));
        }
    }, [links, name, seen]);
    const path = found?.name === name ? found.path : undefined;
    return path ? <Link target={line ? `${path}:${line}` : path} onOpen={() => links.openFile(path, line)}>{children}</Link> : children;
}

/** One line that unfolds. What it holds is rendered only then. */
export function Fold({ summary, children, ...attributes }: React.PropsWithChildren<{ summary: React.ReactNode }>): React.ReactNode {
    const [open, setOpen] = React.useState(false);
    return <details className='zid-chat-fold' onToggle={event => setOpen(event.currentTarget.open)} {...attributes}>
        <summary>{summary}<Icon name={open ? 'chevron-down' : 'chevron-right'} /></summary>
        {open && <div className='zid-chat-fold-body'>{children}</div>}
    </details>;
}
