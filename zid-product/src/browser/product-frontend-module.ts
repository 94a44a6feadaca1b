import { FrontendApplicationContribution } from '@theia/core/lib/browser';
import { PreferenceServiceImpl } from '@theia/core/lib/common';
import { ContainerModule } from '@theia/core/shared/inversify';
import { GettingStartedWidget } from '@theia/getting-started/lib/browser/getting-started-widget';
import { VSXExtensionsModel } from '@theia/vsx-registry/lib/browser/vsx-extensions-model';
import '../../style/product.css';
import { OnDemandExtensionsModel } from './on-demand-extensions-model';
import { ProductContribution } from './product-contribution';
import { TrustGuardingPreferenceService } from './trust-guarding-preference-service';
import { WelcomeWidget } from './welcome-widget';

export default new ContainerModule((bind, _unbind, _isBound, rebind) => {
    bind(FrontendApplicationContribution).to(ProductContribution).inSingletonScope();
    rebind(GettingStartedWidget).to(WelcomeWidget);
    rebind(PreferenceServiceImpl).to(TrustGuardingPreferenceService).inSingletonScope();
    rebind(VSXExtensionsModel).to(OnDemandExtensionsModel).inSingletonScope();
});
