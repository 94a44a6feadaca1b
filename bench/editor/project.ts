/** The files that the requests are about. */
export const PROJECT = {
    'README.md': '# Shop\n\nA cart and its prices.\n',
    'package.json': '{ "name": "shop", "type": "module" }\n',
    'src/cart.js': `import { priceOf } from './prices.js';

export function total(items, discount = 0) {
    const sum = items.reduce((value, item) => value + priceOf(item), 0);
    return sum - discount;
}
`,
    'src/prices.js': `const PRICES = {
    apple: 30,
    bread: 250,
    butter: 220,
    cheese: 480,
    coffee: 690,
    milk: 110,
    tea: 320
};

export function priceOf(item) {
    return PRICES[item];
}
`
};
