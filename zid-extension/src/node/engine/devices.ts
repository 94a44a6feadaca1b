import { CPU_DEVICE } from '../../common/protocol/engine-service';

export interface Gpu {
    /** The value for `-dev`. It can differ at the next start. */
    id: string;
    /** The same at every start. */
    key: string;
    name: string;
    totalMiB: number;
    freeMiB: number;
    /** A card, or a part with fast unified memory. Other GPUs are slower than the CPU. */
    fast: boolean;
}

/** A 3 GB card reports a little less than 3072 MiB. */
const LEAST_MIB = 2900;

const DEVICE_LINE = /^\s+(\S+): (.+) \((\d+) MiB, (\d+) MiB free\)\s*$/gm;
const UMA_LINE = /^ggml_vulkan: (\d+) = .*\| uma: ([01])\b/gm;
const NOT_A_GPU = /^(BLAS|RPC\d*|CPU):|llvmpipe|lavapipe|swiftshader|basic render/i;
const FAST_UNIFIED = /\bApple M\d|\b80[56]0S\b|GFX1151|STRIX_HALO/i;
const CARD = /\b(NVIDIA|GeForce|Quadro|Tesla|AI PRO|Instinct)\b|Radeon (RX (?!Vega (3|6|8|10|11)\b)|Pro\b|VII\b)|\bArc (A\d{3}|B5\d0|Pro [AB]\d)/i;

/** Reads the output of `--list-devices`. */
export function parseGpus(stdout: string, stderr: string): Gpu[] {
    const discrete = new Map([...stderr.matchAll(UMA_LINE)].map(([, index, uma]) => [`Vulkan${index}`, uma === '0']));
    const seen: string[] = [];
    return [...stdout.matchAll(DEVICE_LINE)].filter(([, id, name]) => !NOT_A_GPU.test(`${id}: ${name}`)).map(([, id, fullName, total, free]) => {
        const name = fullName.replace(/\((R|TM)\)/gi, '');
        const label = `${name} (${id.replace(/\d+$/, '')})`;
        const twins = seen.filter(other => other === label).length;
        seen.push(label);
        return {
            id,
            key: twins ? `${label} #${twins + 1}` : label,
            name,
            totalMiB: Number(total),
            freeMiB: Number(free),
            fast: FAST_UNIFIED.test(name) || (discrete.get(id) ?? CARD.test(name))
        };
    });
}

/** `undefined` means the CPU. A picked GPU that is gone counts as no pick. */
export function chooseGpu(gpus: Gpu[], picked?: string): Gpu | undefined {
    if (picked === CPU_DEVICE) {
        return undefined;
    }
    return gpus.find(gpu => gpu.key === picked)
        ?? gpus.filter(gpu => gpu.fast && gpu.totalMiB >= LEAST_MIB).sort((a, b) => b.freeMiB - a.freeMiB)[0];
}
