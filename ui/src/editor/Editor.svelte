<script lang="ts">
  import { navigation } from "../app";
</script>

<div>{navigation.selectedCard?.title}</div>
