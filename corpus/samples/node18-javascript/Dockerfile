FROM node:18-alpine
WORKDIR /app
COPY . .
ENTRYPOINT ["node", "bin/locker.js"]
