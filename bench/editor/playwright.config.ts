import { defineConfig } from '@playwright/test';
import uiTests from '../../e2e/playwright.config';

export default defineConfig(uiTests, { testDir: '.', testMatch: 'run.ts', outputDir: '../runs/editor', timeout: 0, expect: { timeout: 600_000 } });
