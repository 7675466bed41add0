version: 2
upgrade: { component: java, from: ">=8 <17", to: "17" }
