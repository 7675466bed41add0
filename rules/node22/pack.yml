version: 2
upgrade: { component: node, from: ">=18 <22", to: "22" }
