version: 2
upgrade: { component: python, from: "2.7", to: "3" }
