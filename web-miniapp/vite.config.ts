import uni from '@dcloudio/vite-plugin-uni'
import { defineConfig } from 'vite'
import { withoutVendorHosts } from './tools/withoutVendorHosts'

const devServer = 'http://127.0.0.1:8080'

export default defineConfig({
  plugins: [uni(), withoutVendorHosts()],
  server: {
    host: '127.0.0.1',
    // Everything outside the app's own base path belongs to a running `kaifan demo`.
    proxy: { '^/(?!m/)': { target: devServer, ws: true } },
  },
})
