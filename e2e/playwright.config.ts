import { defineConfig } from '@playwright/test';
import { findChromium } from '../scripts/find-program.cjs';

// Replaces Playwright's list, which also turns off storage partitioning, and with it the service worker that webviews need.
const DISABLED_FEATURES = 'AimEnabled,HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,Translate';

export default defineConfig({
    testDir: 'tests',
    outputDir: 'test-results',
    // An IDE, a browser and an engine keep two cores busy. No test measures time, so the waits are generous.
    workers: 1,
    timeout: 240_000,
    expect: { timeout: 60_000 },
    forbidOnly: !!process.env.CI,
    reporter: 'list',
    use: {
        actionTimeout: 60_000,
        viewport: { width: 1400, height: 860 },
        permissions: ['clipboard-read', 'clipboard-write'],
        colorScheme: 'dark',
        screenshot: 'only-on-failure',
        launchOptions: { executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic', `--disable-features=${DISABLED_FEATURES}`] }
    }
});
