/** Lines count from 1, and both ends belong to the range. */
export interface LineRange {
    startLine: number;
    endLine: number;
}

export interface ProjectEntry {
    /** Where the path really leads: links followed, relative to the workspace, with `/`. */
    path: string;
    kind: 'file' | 'folder' | 'missing';
    inRepository: boolean;
}

export interface TextFile {
    path: string;
    /** Without a byte-order mark, with its line endings as they are. */
    text: string;
    /** Differs whenever the content does. */
    version: string;
}

export interface FileList {
    paths: string[];
    truncated: boolean;
}

export interface FileQuery {
    /** A folder to stay in. */
    under?: string;
    /** Only paths that hold one of these, ignoring case. */
    containing?: string[];
    limit: number;
}

export interface TextQuery {
    /** Literal texts; a line that holds any of them is a hit. */
    texts: string[];
    /** A file or folder to stay in. */
    under?: string;
    ignoreCase?: boolean;
    wholeWords?: boolean;
    limitPerFile?: number;
    limit: number;
}

export interface TextHit {
    path: string;
    line: number;
    /** The line, without its ending, and cut if it is very long. */
    text: string;
}

export interface TextHits {
    hits: TextHit[];
    truncated: boolean;
}

export interface Definition extends LineRange {
    name: string;
    kind: 'function' | 'class' | 'value';
}

export interface SyntaxProblem {
    line: number;
    message: string;
}

/**
 * The project as the agent sees it. Every method refuses a path whose real location is outside the workspace,
 * and fails with a `ToolError`. Listings and searches leave out ignored files; searches also secrets and binary files.
 */
export interface ProjectFiles {
    locate(path: string): Promise<ProjectEntry>;
    /** Refuses binary and oversized files. */
    read(path: string): Promise<TextFile>;
    /** Changes nothing unless the file still has `version`; `undefined` means that it must not exist. */
    write(path: string, text: string, version: string | undefined): Promise<void>;
    move(from: string, to: string): Promise<void>;
    delete(path: string): Promise<void>;
    findFiles(query: FileQuery): Promise<FileList>;
    findText(query: TextQuery): Promise<TextHits>;
    /** What `text` defines, methods included, in order. Empty for a language without a parser. */
    definitions(path: string, text: string): Promise<Definition[]>;
    /** Empty if `text` parses, and for a language without a parser. */
    syntaxProblems(path: string, text: string): Promise<SyntaxProblem[]>;
}
