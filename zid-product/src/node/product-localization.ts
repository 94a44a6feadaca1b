import { LocalizationContribution } from '@theia/core/lib/node/i18n/localization-contribution';

export const productLocalization: LocalizationContribution = {
    async registerLocalizations(registry): Promise<void> {
        registry.registerLocalizationFromRequire('de', {
            'zid/product/agent': 'Agent',
            'zid/product/tagline': 'Eine IDE, deren Programmieragent ganz auf Ihrem eigenen Rechner läuft.'
        });
        registry.registerLocalizationFromRequire('pl', {
            'zid/product/agent': 'Agent',
            'zid/product/tagline': 'IDE, którego agent programistyczny działa w całości na Twoim komputerze.'
        });
    }
};
