import { measureTasks } from './commands/tasks';
import { Options, parseOptions } from './options';

const HELP = `npm run bench -- [MEASUREMENT] [OPTIONS]

Measurements:
  tasks (the default)  solve tasks through zid-agent

Options:
  --engine-url URL     a running llama-server (key: LLAMA_API_KEY); otherwise zid starts its own
  --device TEXT        what that server runs on, for the record
  --set A,B            core (the default), own, held-out, tool-choice, reading, or a JSON file
  --only A,B           tasks whose id holds one of these
  --kind A,B           tasks of these kinds
  --repeats N          passes over the tasks (1)
  --guide MODE, --plan passed to zid-agent
  --limit N            laptop seconds for one turn (60)
  --wall-limit N       real seconds for one turn (1800)
  --name NAME          of the folder in bench/runs (the time)
  --verify             test the tasks' checks; needs no engine`;

const MEASUREMENTS: Record<string, (options: Options, words: string[]) => Promise<void>> = {
    tasks: measureTasks
};

async function main(): Promise<void> {
    const { values: options, positionals: [name = 'tasks', ...words] } = parseOptions(process.argv.slice(2));
    if (options.help) {
        console.log(HELP);
    } else if (Object.hasOwn(MEASUREMENTS, name)) {
        await MEASUREMENTS[name](options, words);
    } else {
        throw new Error(`There is no measurement "${name}".\n\n${HELP}`);
    }
}

main().catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
});
