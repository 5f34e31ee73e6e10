<script lang="ts">
  const DOCS = 'https://docs.kernel.org';
  const ENTRY = 'https://github.com/torvalds/linux/blob/v6.12/arch/x86/entry';
</script>

The drawing is of x86-64 and is not to scale: a real core has hundreds of instructions in flight. It
follows the kernel’s documents on
<a href="{DOCS}/admin-guide/hw-vuln/spectre.html">Spectre and branch history</a>,
<a href="{DOCS}/arch/x86/pti.html">page-table isolation</a>,
<a href="{DOCS}/arch/x86/mds.html">buffer clearing</a> and
<a href="{DOCS}/admin-guide/hw-vuln/srso.html">Safe RET</a>, and its
<a href="{ENTRY}/entry_64.S">entry code</a> and <a href="{ENTRY}/calling.h">IBRS macros</a>. That
<code>syscall</code>, <code>sysret</code> and writes to control registers wait for earlier
instructions is from <a href="https://www.intel.com/sdm">Intel’s manual</a>. AMD’s Zen 3 and Zen 4
run
<code>VERW</code>
against another leak, TSA. The times are those of <a href="#breakdown">the first figure</a>.
