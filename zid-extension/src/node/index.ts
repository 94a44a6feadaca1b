// What other Theia products may rely on in a backend module.
export { CatalogModel } from './setup/catalog';
