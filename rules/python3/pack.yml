version: 2
upgrade: { component: python, from: ">=2.7 <3.12", to: "3.12" }
