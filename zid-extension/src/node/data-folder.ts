import envPaths from 'env-paths';

/** Where engines, models, chats and checkpoints are kept. */
export function dataFolder(): string {
    return envPaths('zid', { suffix: '' }).data;
}
