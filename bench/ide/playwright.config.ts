import { defineConfig } from '@playwright/test';
import tests from '../../e2e/playwright.config';

export default defineConfig(tests, { testDir: '.', outputDir: '../runs/ide-failures', timeout: 0 });
