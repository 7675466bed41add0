FROM maven:3.6-jdk-8 AS build
COPY . /src
RUN mvn -f /src/pom.xml package

FROM openjdk:8-jre
COPY --from=build /src/target/invoices-1.0.0.jar /invoices.jar
ENV JAVA_OPTS="-Xmx256m -XX:+UseConcMarkSweepGC"
