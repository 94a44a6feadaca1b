import type { TextFile } from '../agent/project-files';
import type { FileChange } from './tool';

export type EditChange = Extract<FileChange, { kind: 'edit' }>;

export function editChange(file: TextFile, after: string): EditChange {
    return { kind: 'edit', path: file.path, before: file.text, after, version: file.version };
}
