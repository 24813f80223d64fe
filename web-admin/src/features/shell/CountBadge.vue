<script setup lang="ts">
defineProps<{ count: number }>()
</script>

<template>
  <span v-if="count > 0" class="badge">{{ count }}</span>
</template>

<style scoped>
.badge {
  min-width: 19px;
  padding: 0 5px;
  border-radius: 10px;
  background: var(--accent-deep);
  color: #fff;
  font-size: 11.5px;
  font-weight: 650;
  line-height: 19px;
  text-align: center;
}
</style>
