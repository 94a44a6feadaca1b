import { nls } from '@theia/core';
import * as React from '@theia/core/shared/react';
import { IconButton } from './chat-controls';
import type { Turn } from './transcript';
import { TurnActions, TurnView } from './turn-view';

const AT_END_PIXELS = 8;

interface TranscriptProps {
    turns: readonly Turn[];
    /** The turn whose message is being rewritten. */
    editing?: string;
    actions: TurnActions;
    onMenu: React.MouseEventHandler;
}

/** Every turn stays in the page, so that a selection can run across them; the browser skips those out of sight. */
export function TranscriptView({ turns, editing, actions, onMenu }: TranscriptProps): React.ReactNode {
    const scroller = React.useRef<HTMLDivElement>(undefined!);
    const following = React.useRef(true);
    const lastTop = React.useRef(0);
    const [away, setAway] = React.useState(false);

    const goToEnd = (): void => {
        following.current = true;
        scroller.current.scrollTop = scroller.current.scrollHeight;
        lastTop.current = scroller.current.scrollTop;
    };
    // Only scrolling upwards stops the following: growing content also leaves the view short of the end.
    const onScroll = (): void => {
        const { scrollTop, scrollHeight, clientHeight } = scroller.current;
        following.current = scrollHeight - scrollTop - clientHeight < AT_END_PIXELS || (following.current && scrollTop >= lastTop.current);
        lastTop.current = scrollTop;
        setAway(!following.current);
    };
    // What the user unfolds should stay where it is.
    const onClick = (event: React.MouseEvent): void => {
        following.current &&= !(event.target as Element).closest('summary');
    };

    React.useEffect(() => {
        const observer = new ResizeObserver(() => following.current && scroller.current && goToEnd());
        observer.observe(scroller.current);
        observer.observe(scroller.current.firstElementChild!);
        return () => observer.disconnect();
    }, []);
    const last = turns.at(-1);
    React.useLayoutEffect(goToEnd, [last?.id]);

    return <div className='zid-chat-transcript'>
        <div className='zid-chat-scroller' ref={scroller} tabIndex={0} onScroll={onScroll} onClick={onClick} onContextMenu={onMenu}
            role='log' aria-label={nls.localize('zid/chat/conversation', 'Conversation')} aria-busy={!last?.done}>
            <div>
                {turns.map(turn => <TurnView key={turn.id} turn={turn} last={turn === last} editing={turn.id === editing} actions={actions} />)}
            </div>
        </div>
        {away && <IconButton icon='arrow-down' label={nls.localize('zid/chat/toEnd', 'Scroll to the End')} onClick={goToEnd} />}
    </div>;
}
