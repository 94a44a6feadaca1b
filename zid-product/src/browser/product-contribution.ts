import { FrontendApplicationContribution } from '@theia/core/lib/browser';
import { inject, injectable } from '@theia/core/shared/inversify';
import { FileNavigatorContribution } from '@theia/navigator/lib/browser/navigator-contribution';
import icon from '../../style/icon.svg';

@injectable()
export class ProductContribution implements FrontendApplicationContribution {

    @inject(FileNavigatorContribution)
    protected readonly explorer!: FileNavigatorContribution;

    initialize(): void {
        document.head.append(Object.assign(document.createElement('link'), { rel: 'icon', href: icon }));
    }

    async initializeLayout(): Promise<void> {
        await this.explorer.openView({ reveal: true });
    }
}
