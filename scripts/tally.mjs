import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { inRoot, succeeds } from './run.mjs';

/** Runs checks and test runners, and ends the output with their sum, however the process ends. */
export class Tally {

    #passed = 0;
    #failed = 0;
    #finished = false;
    #failedSteps = [];
    #report = path.join(mkdtempSync(path.join(tmpdir(), 'zid-tally-')), 'report.json');

    constructor() {
        process.on('exit', () => {
            rmSync(path.dirname(this.#report), { recursive: true });
            const failed = this.#failed + (this.#finished ? 0 : 1);
            console.log(`\n${this.#failedSteps.map(title => `Failed: ${title}\n`).join('')}${this.#passed} passed, ${failed} failed`);
            process.exitCode = failed > 0 ? 1 : 0;
        });
    }

    /** A Node program that counts as one test. */
    check(title, args) {
        this.#step(title, args);
    }

    mocha(folder, specs) {
        const reporter = [`--reporter=${inRoot('scripts/mocha-reporter.cjs')}`, `--reporter-option=output=${this.#report}`];
        const args = [inRoot('node_modules/mocha/bin/mocha.js'), `--config=${inRoot('zid-extension/.mocharc.json')}`, '--exit', ...reporter, specs];
        this.#step(`Mocha in ${folder}`, args, { cwd: inRoot(folder) }, stats => [stats.passes, stats.failures]);
    }

    playwright(...filters) {
        const args = [inRoot('node_modules/@playwright/test/cli.js'), 'test', '--reporter=list,json', ...filters];
        const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: this.#report };
        this.#step('Playwright', args, { cwd: inRoot('e2e'), env }, stats => [stats.expected, stats.unexpected + stats.flaky]);
    }

    finish() {
        this.#finished = true;
    }

    #step(title, args, options, count) {
        console.log(`\n== ${title}`);
        rmSync(this.#report, { force: true });
        const ok = succeeds(process.execPath, args, options);
        const [passed, failed] = existsSync(this.#report) ? count(JSON.parse(readFileSync(this.#report, 'utf8')).stats) : [Number(ok), 0];
        this.#passed += passed;
        if (!ok) {
            this.#failed += Math.max(failed, 1);
            this.#failedSteps.push(title);
        }
    }
}
