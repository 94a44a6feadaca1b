import { WidgetManager } from '@theia/core/lib/browser';
import { inject, injectable, postConstruct } from '@theia/core/shared/inversify';
import { VSXExtension } from '@theia/vsx-registry/lib/browser/vsx-extension';
import { VSXExtensionsModel } from '@theia/vsx-registry/lib/browser/vsx-extensions-model';
import { VSXExtensionsViewContainer } from '@theia/vsx-registry/lib/browser/vsx-extensions-view-container';

/** Theia asks Open VSX about a folder's recommended extensions as soon as it opens. This waits until the user looks at extensions. */
@injectable()
export class OnDemandExtensionsModel extends VSXExtensionsModel {

    @inject(WidgetManager)
    protected readonly widgets!: WidgetManager;

    protected wanted = false;

    @postConstruct()
    protected override init(): void {
        super.init();
        this.widgets.onDidCreateWidget(({ widget }) => {
            if (widget instanceof VSXExtensionsViewContainer) {
                widget.onDidChangeVisibility(visible => visible && widget.isAttached && this.goOnline());
            }
        });
    }

    override resolve(id: string): Promise<VSXExtension> {
        this.goOnline();
        return super.resolve(id);
    }

    protected goOnline(): void {
        if (!this.wanted) {
            this.wanted = true;
            void this.updateRecommended();
        }
    }

    protected override async refresh(id: string, version?: string): Promise<VSXExtension | undefined> {
        return this.wanted ? super.refresh(id, version) : this.setExtension(id, version);
    }
}
