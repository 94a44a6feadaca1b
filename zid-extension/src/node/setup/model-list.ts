import { statSync } from 'node:fs';
import { totalmem } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ModelEntry } from '../../common/protocol/engine-service';
import type { Components } from '../engine/components';
import { modelName } from '../engine/read-traits';
import { receivedBytes } from './download';

/** The context, the engine's buffers, the IDE and the system. */
const OTHER_MEMORY_BYTES = 4e9;

/** The installed models, then the catalog's others. */
export async function listModels(components: Components, memory = totalmem()): Promise<ModelEntry[]> {
    const installed = await components.installedModels();
    const current = await components.findModel().catch(() => undefined);
    const { guidedOnly } = await components.choices.read();
    const absent = components.catalog.models.filter(model => !installed.some(path => components.catalogEntry(path) === model));
    return [...installed, ...absent.map(model => components.downloadPath(model))].map(path => {
        const entry = components.catalogEntry(path);
        const isInstalled = installed.includes(path);
        const bytes = isInstalled ? statSync(path).size : entry!.bytes;
        const received = receivedBytes(path);
        return {
            uri: pathToFileURL(path).href,
            name: entry?.name ?? modelName(path),
            bytes,
            catalog: entry && { id: entry.id, licence: entry.licence, received },
            installed: isInstalled,
            deletable: dirname(path) === join(components.dataFolder, 'models') && (isInstalled || received > 0),
            fits: bytes + OTHER_MEMORY_BYTES <= memory,
            guidedOnly: guidedOnly.includes(path),
            current: path === current
        };
    });
}
