import { defineConfig } from '@playwright/test'
import { chromiumPath } from '../../web-admin/e2e/server'

export default defineConfig({
  outputDir: '../test-results',
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: 'list',
  use: {
    actionTimeout: 20_000,
    locale: 'en-US',
    // Far from the shop's, so that a time read in the phone's zone is caught.
    timezoneId: 'America/Los_Angeles',
    viewport: { width: 390, height: 780 },
    isMobile: true,
    hasTouch: true,
    contextOptions: { reducedMotion: 'reduce' },
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: chromiumPath() },
  },
})
