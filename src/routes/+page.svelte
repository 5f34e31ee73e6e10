<h1>The cost of a syscall</h1>
