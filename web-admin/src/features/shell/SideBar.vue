<script setup lang="ts">
import { computed } from 'vue'
import { RouterLink } from 'vue-router'
import { useShop } from '@/features/shop/useShop'
import { words } from '@/i18n/words'
import { sections } from '@/screens'
import BrandMark from '@/ui/BrandMark.vue'
import AccountMenu from './AccountMenu.vue'
import CountBadge from './CountBadge.vue'
import { t } from './messages'
import { useNavigation } from './useNavigation'

const shop = useShop()
const links = useNavigation()
const groups = computed(() =>
  Object.entries(sections)
    .map(([section, title]) => ({ title, links: links.value.filter((link) => link.section === section) }))
    .filter((group) => group.links.length > 0),
)
</script>

<template>
  <div class="side">
    <RouterLink to="/" class="brand row" :aria-label="words.brand">
      <BrandMark :size="36" />
      <span class="grow roomy">
        <strong>{{ words.brand }}</strong>
        <span class="shop small">{{ shop.info?.name }}</span>
      </span>
    </RouterLink>
    <nav :aria-label="t.navigation">
      <ul v-for="group in groups" :key="group.title" :aria-label="group.title">
        <li class="heading roomy" aria-hidden="true">{{ group.title }}</li>
        <li v-for="link in group.links" :key="link.path">
          <RouterLink :to="link.path" class="item" :class="{ current: link.current }">
            <component :is="link.icon" :size="18" />
            <span class="grow">{{ link.title }}</span>
            <CountBadge class="count" :count="link.badge" />
          </RouterLink>
        </li>
      </ul>
    </nav>
    <AccountMenu />
  </div>
</template>

<style scoped>
.side {
  container-type: inline-size;
  display: flex;
  flex-direction: column;
  height: 100%;
  background: var(--ink);
  color: #cfc5b7;
}

.brand {
  gap: 11px;
  padding: 20px 20px 8px;
  line-height: 1.3;
}

.brand strong {
  color: #fff;
  font-size: 17px;
}

.shop {
  display: block;
  overflow: hidden;
  color: #a99d8d;
  text-overflow: ellipsis;
  white-space: nowrap;
}

nav {
  flex: 1;
  padding: 0 12px 12px;
  overflow-y: auto;
  scrollbar-color: #4a423a transparent;
  scrollbar-width: thin;
}

.heading {
  padding: 16px 10px 5px;
  color: #978b7c;
  font-size: 11.5px;
  letter-spacing: 0.04em;
}

.item {
  position: relative;
  display: flex;
  gap: 11px;
  align-items: center;
  padding: 7px 10px;
  border-radius: 9px;
}

.item:hover {
  color: #fff;
}

.current {
  background: #3b342d;
  color: #fff;
  font-weight: 600;
}

.current svg {
  color: #ff7a56;
}

/* On a laptop the last links would be out of sight. */
@media (height < 940px) and (pointer: fine) {
  .heading {
    padding-block: 10px 3px;
  }

  .item {
    padding-block: 4px;
  }
}

/* A tablet gets a rail. */
@container (width < 120px) {
  .side :deep(.roomy) {
    display: none;
  }

  .brand {
    justify-content: center;
    padding: 14px 0 6px;
  }

  nav {
    padding-inline: 6px;
  }

  ul + ul {
    margin-top: 6px;
    padding-top: 6px;
    border-top: 1px solid #3b342d;
  }

  .item {
    flex-direction: column;
    gap: 2px;
    padding: 8px 0;
    font-size: 11.5px;
    text-align: center;
  }

  .count {
    position: absolute;
    top: 2px;
    right: 6px;
  }
}
</style>
