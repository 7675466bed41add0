version: 2
description: Node 18 or 20 to 22
upgrade: { component: node, from: ">=18 <22", to: "22" }
parameters:
  exact: { description: A whole version of the new Node., default: 22.22.3 }
  old-names:
    description: The code names of the earlier lines with long-term support.
    regex: true
    default: argon|boron|carbon|dubnium|erbium|fermium|gallium|hydrogen|iron
