import type { Plugin } from 'vite'

/**
 * uni-app makes every build fetch a shadow picture from DCloud's CDN: through CSS on both
 * targets, and through `wx.preloadAssets` in WeChat. The app does not use it, so both go.
 */
export function withoutVendorHosts(): Plugin {
  return {
    name: 'kaifan:without-vendor-hosts',
    enforce: 'post',
    transform(code, id) {
      return id.endsWith('uni.mp.esm.js') ? code.replace('preloadAsset();', '') : null
    },
    generateBundle: {
      order: 'post',
      handler(_options, bundle) {
        for (const file of Object.values(bundle)) {
          if (file.type === 'asset' && /\.(css|wxss)$/.test(file.fileName)) {
            file.source = Buffer.from(file.source).toString().replace(/url\(["']?https:[^)]*\)/g, 'none')
          }
        }
      },
    },
  }
}
