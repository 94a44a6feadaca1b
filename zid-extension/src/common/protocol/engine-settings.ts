export interface EngineSettings {
    contextSize: number;
    /** 0 leaves it to zid. */
    threads: number;
    extraArguments: string[];
    /** Empty unless zid is to attach to a running server. */
    url: string;
}

export const DEFAULT_SETTINGS: EngineSettings = { contextSize: 8192, threads: 0, extraArguments: [], url: '' };
