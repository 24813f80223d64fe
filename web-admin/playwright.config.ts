import { defineConfig } from '@playwright/test'
import { chromiumPath } from './e2e/server'

export default defineConfig({
  testDir: 'e2e',
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: 'list',
  use: {
    actionTimeout: 20_000,
    locale: 'en-US',
    // Far from the shop's, so that a time shown in the browser's zone is caught.
    timezoneId: 'America/Los_Angeles',
    viewport: { width: 1440, height: 900 },
    contextOptions: { reducedMotion: 'reduce' },
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: chromiumPath(), args: ['--autoplay-policy=document-user-activation-required'] },
  },
})
