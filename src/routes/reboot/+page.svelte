<script lang="ts">
  import Command from '$lib/ui/Command.svelte';
  import InstallLine from '$lib/ui/InstallLine.svelte';
  import { link } from '$lib/ui/links.ts';
  import Page from '$lib/ui/Page.svelte';
  import OneBoot from '$lib/pages/reboot/OneBoot.svelte';
  import PairCheck from '$lib/pages/reboot/PairCheck.svelte';

  const RUN = './syscost run';
  const STATE = 'cat /proc/cmdline; grep . /sys/devices/system/cpu/vulnerabilities/*';
</script>

<Page
  prose
  title="Measure your own mitigations"
  description="Two runs of one machine, with one boot between them, show what its mitigations cost. The change lasts for that boot alone."
>
  <div class="notice bad">
    <p>
      <b>The risk.</b> For that one boot, any code on the machine, a web page’s scripts included, may
      be able to read the memory of the kernel and of other programs. Use a machine that is yours alone.
      Disconnect it from the network, open no browser, and start no one else’s containers or guests. Never
      leave mitigations off.
    </p>
  </div>
  <p>
    Nothing here alters your boot settings for you. If you would rather not reboot,
    <a href="#guests">boot two guests instead</a>.
  </p>

  <h2 id="first-run">1. Measure as you are</h2>
  <p>Fetch and build the benchmark, which needs a C compiler and make. Then run it.</p>
  <InstallLine />
  <Command text={RUN} />
  <p>
    If the run was marked disturbed, repeat it now. Drop its file on
    <a href="{link('/')}#mitigations">the explainer</a> for an estimate, which may save you the reboot.
  </p>

  <h2 id="one-boot">2. Boot once with mitigations off</h2>
  <p>
    Add <code>mitigations=off</code> to the command line of the kernel that you just measured. Note
    its version first, with <code>uname -r</code>: an update may have installed a newer one since.
  </p>
  <OneBoot />

  <h2 id="second-run">3. Measure again</h2>
  <p>
    Run it as the same user, in the same way, and keep the file out of <code>/tmp</code>, which the
    next boot may empty. It should end by saying that mitigations are off.
  </p>
  <Command text={RUN} />

  <h2 id="undo">4. Reboot, and see that it is undone</h2>
  <Command text={STATE} />
  <p>
    The first line must no longer hold <code>mitigations=off</code>, and the lines that said
    <code>Mitigation</code> in your first run should say so again. Only then reconnect.
  </p>

  <h2 id="check">5. See the price</h2>
  <p>
    Two runs pair when the machine, kernel, kind of core, microcode, environment, seccomp state,
    architecture, SMT state, governor, clock source and method agree. <a href={link('/submit/')}>
      Submit them
    </a> together or days apart, in either order, and the site pairs them by itself. You can also look
    first:
  </p>
  <PairCheck />

  <h2 id="guests">With no reboot: two guests</h2>
  <p>
    With QEMU and KVM, this boots a kernel twice, with no disk or network, once by default and once
    with <code>mitigations=off</code>. Your own kernel stays protected throughout.
  </p>
  <Command text="syscost-source/guests.sh --kernel /boot/vmlinuz-$(uname -r) --out pair" />
  <p>
    That gives the guest kernel’s price: what the host enforces is paid on both sides. The script
    has been tested under software emulation on x86-64, and not yet with KVM.
  </p>
</Page>
