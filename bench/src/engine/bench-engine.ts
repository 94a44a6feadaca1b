import { Options } from '../options';
import { EngineAddress } from './engine-address';
import { Identity, identify, thisComputer } from './identity';
import { Meter } from './meter';

export interface BenchEngine {
    address: EngineAddress;
    identity: Identity;
    meter: Meter;
}

export async function withEngine<T>(options: Options, work: (engine: BenchEngine) => Promise<T>): Promise<T> {
    const address = { url: options['engine-url']!, key: process.env.LLAMA_API_KEY };
    const meter = await Meter.start(address);
    try {
        return await work({ address, meter, identity: await identify(address, options.device ?? thisComputer()) });
    } finally {
        meter.close();
    }
}
