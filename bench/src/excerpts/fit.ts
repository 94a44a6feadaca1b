/** The lines that competed for one request. */
export interface Contest {
    /** Which column of weights judges it. */
    column: number;
    rows: Float32Array[];
    /** Any of these rows is right. */
    right: number[];
}

const EPOCHS = 30;
const RATE = 0.4;
/** Pulls towards zero. Each column's own share is held closer than what all columns have in common. */
const DECAY = { shared: 0.001, own: 0.02 };

/** Softmax regression by AdaGrad. Gives, for each column, a weight for each feature. */
export function fitWeights(contests: Contest[], columns: number): number[][] {
    const width = contests[0].rows[0].length;
    const [weights, squares] = [0, 1].map(start => Array.from({ length: columns + 1 }, () => new Float64Array(width).fill(start / 10)));
    const weightsOf = (column: number): number[] => [...weights[column]].map((own, feature) => own + weights[columns][feature]);
    for (let step = 0; step < EPOCHS * contests.length; step++) {
        // A large prime stride mixes the packages, the same way each time.
        const contest = contests[step * 7919 % contests.length];
        const slope = slopeOf(contest, weightsOf(contest.column));
        for (const [column, decay] of [[contest.column, DECAY.own], [columns, DECAY.shared]]) {
            slope.forEach((value, feature) => {
                const pull = value + decay * weights[column][feature];
                squares[column][feature] += pull ** 2;
                weights[column][feature] -= RATE * pull / Math.sqrt(squares[column][feature]);
            });
        }
    }
    return Array.from({ length: columns }, (_, column) => weightsOf(column));
}

/** Of the loss: minus the logarithm of the chance that the right rows get. */
function slopeOf({ rows, right }: Contest, weights: number[]): Float64Array {
    const odds = rows.map(row => {
        let score = 0;
        for (let feature = 0; feature < row.length; feature++) {
            score += row[feature] * weights[feature];
        }
        return Math.exp(score);
    });
    const [total, ofRight] = [odds, right.map(index => odds[index])].map(some => some.reduce((sum, one) => sum + one, 0));
    const slope = new Float64Array(weights.length);
    rows.forEach((row, index) => {
        const share = odds[index] / total - (right.includes(index) ? odds[index] / ofRight : 0);
        if (Math.abs(share) > 1e-6) {
            row.forEach((value, feature) => slope[feature] += share * value);
        }
    });
    return slope;
}
