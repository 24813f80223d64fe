<script setup lang="ts">
import { Menu } from '@lucide/vue'
import { ElDrawer } from 'element-plus'
import { computed, ref, watch } from 'vue'
import { RouterLink, useRoute } from 'vue-router'
import CountBadge from './CountBadge.vue'
import { t } from './messages'
import SideBar from './SideBar.vue'
import { useNavigation } from './useNavigation'

const route = useRoute()
const links = useNavigation()
const tabs = computed(() => links.value.filter((link) => link.onTabBar))
const showingAll = ref(false)
watch(route, () => (showingAll.value = false))
</script>

<template>
  <nav class="screen-only" :aria-label="t.navigation">
    <RouterLink v-for="tab in tabs" :key="tab.path" :to="tab.path" :class="{ current: tab.current }">
      <component :is="tab.icon" :size="21" />
      {{ tab.title }}
      <CountBadge class="count" :count="tab.badge" />
    </RouterLink>
    <button type="button" :class="{ current: !tabs.some((tab) => tab.current) }" @click="showingAll = true">
      <Menu :size="21" />
      {{ t.more }}
    </button>
  </nav>
  <ElDrawer v-model="showingAll" :title="t.navigation" :with-header="false" :size="260" style="--el-drawer-padding-primary: 0">
    <SideBar />
  </ElDrawer>
</template>

<style scoped>
nav {
  position: fixed;
  z-index: 20;
  inset: auto 0 0;
  display: flex;
  padding-bottom: env(safe-area-inset-bottom);
  border-top: 1px solid var(--line);
  background: var(--card);
}

nav > * {
  position: relative;
  display: grid;
  flex: 1;
  gap: 1px;
  place-content: center;
  justify-items: center;
  height: 56px;
  color: var(--ink-faint);
  font-size: 11px;
}

.current {
  color: var(--accent-deep);
  font-weight: 600;
}

.count {
  position: absolute;
  top: 3px;
  left: 54%;
}
</style>
