version: 2
upgrade: { component: java, from: ">=8 <21", to: "21" }
