<!-- The one-boot change for each boot loader. None of them edits the settings that persist. -->
<script lang="ts">
  import Command from '$lib/ui/Command.svelte';

  const TRYBOOT = [
    'cd /boot/firmware &&',
    'test ! -e tryboot.txt &&',
    "sed '1s/$/ mitigations=off/' cmdline.txt | sudo tee cmdline-once.txt &&",
    "{ cat config.txt; printf '\\n[all]\\ncmdline=cmdline-once.txt\\n'; } | sudo tee tryboot.txt &&",
    "sudo reboot '0 tryboot'"
  ].join('\n');
</script>

<h3 id="grub">GRUB</h3>
<ol>
  <li>Restart, and hold <kbd>Shift</kbd> or tap <kbd>Esc</kbd> until the menu shows.</li>
  <li>Select your kernel and press <kbd>e</kbd>.</li>
  <li>
    At the end of the line that starts with <code>linux</code>, add a space and
    <code>mitigations=off</code>. If that line has a lone <code>--</code>, add it before that.
  </li>
  <li>Press <kbd>Ctrl</kbd>+<kbd>X</kbd>. The edit is not saved.</li>
</ol>

<h3 id="systemd-boot">systemd-boot</h3>
<ol>
  <li>Restart, and hold <kbd>Space</kbd> until the menu shows.</li>
  <li>Select your kernel and press <kbd>e</kbd>.</li>
  <li>
    Press <kbd>End</kbd>: the cursor starts at the beginning of the line. Add a space and
    <code>mitigations=off</code>. If the line has a lone <code>--</code>, add it before that.
  </li>
  <li>
    Press <kbd>Enter</kbd>. The edit is not saved.
  </li>
</ol>
<p>
  The editor may be disabled, and under Secure Boot a unified kernel image with its own command line
  ignores it. Use guests then. With either loader, a disk that unlocks by TPM may ask for its
  recovery key, so have that to hand.
</p>

<h3 id="raspberry-pi">Raspberry Pi</h3>
<p>
  There is no menu, but the firmware can try another configuration for one boot. On Raspberry Pi OS,
  this writes two new files and restarts with them. It does nothing if you already have a
  <code>tryboot.txt</code>. Before Bookworm, the folder is <code>/boot</code>.
</p>
<Command text={TRYBOOT} />
<p>The boot after that is an ordinary one. Then remove the two files:</p>
<Command
  text="cd /boot/firmware && test -e cmdline-once.txt && sudo rm tryboot.txt cmdline-once.txt"
/>
