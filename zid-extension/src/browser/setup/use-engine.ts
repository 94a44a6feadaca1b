import * as React from '@theia/core/shared/react';
import type { EngineSnapshot } from '../../common/protocol/engine-service';
import type { EngineState } from './engine-state';

export function useEngine(state: EngineState): EngineSnapshot {
    const subscribe = React.useCallback((onChange: () => void) => {
        const listener = state.onDidChange(onChange);
        return () => listener.dispose();
    }, [state]);
    return React.useSyncExternalStore(subscribe, () => state.snapshot);
}
