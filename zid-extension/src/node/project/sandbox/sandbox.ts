/** What a command may touch. All paths are real and absolute; later lists narrow earlier ones. */
export interface SandboxPlan {
    home: string;
    /** A private folder that is removed afterwards. */
    scratch: string;
    /** Toolchains in the home folder. */
    readable: string[];
    writable: string[];
    readOnly: string[];
    hiddenFiles: string[];
    hiddenFolders: string[];
}

export interface Sandbox {
    /** The program and the arguments to which the sandboxed command line is appended. */
    wrap(plan: SandboxPlan): Promise<string[]>;
}
