const { writeFileSync } = require('node:fs');
const { reporters, Runner } = require('mocha');

/** Mocha's usual output, and its counts in the file that the option `output` names. */
module.exports = class extends reporters.Spec {
    constructor(runner, options) {
        super(runner, options);
        runner.once(Runner.constants.EVENT_RUN_END, () => writeFileSync(options.reporterOption.output, JSON.stringify({ stats: this.stats })));
    }
};
