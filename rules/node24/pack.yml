version: 2
description: Node 18, 20 or 22 to 24
upgrade: { component: node, from: ">=18 <24", to: "24" }
extends:
  - pack: node22
    with:
      exact: 24.16.0
      old-names: argon|boron|carbon|dubnium|erbium|fermium|gallium|hydrogen|iron|jod
