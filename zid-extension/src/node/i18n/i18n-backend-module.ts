import { LocalizationContribution } from '@theia/core/lib/node/i18n/localization-contribution';
import { ContainerModule } from '@theia/core/shared/inversify';
import { LOCALIZATIONS } from './localizations';

export default new ContainerModule(bind => {
    bind<LocalizationContribution>(LocalizationContribution).toConstantValue({
        registerLocalizations: async registry => LOCALIZATIONS.forEach(localization => registry.registerLocalization(localization))
    });
});
