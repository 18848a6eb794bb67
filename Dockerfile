FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN mvn -B -q -Dquick -Dmaven.test.skip=true -Dmaven.javadoc.skip=true -Prelease package -pl packaging -am \
    && mkdir /opt/lanner \
    && tar -xzf packaging/target/lanner-*.tar.gz -C /opt/lanner --strip-components 1

FROM eclipse-temurin:17-jre
COPY --from=build /opt/lanner /opt/lanner
RUN groupadd --system --gid 18010 lanner \
    && useradd --system --uid 18010 --gid 18010 -M -d /nonexistent lanner \
    && install -d -m 700 -o lanner -g lanner /var/lib/lanner
ENV PATH=/opt/lanner/bin:$PATH LANNER_DATA=/var/lib/lanner
USER 18010:18010
VOLUME /var/lib/lanner
EXPOSE 18010 18080
ENTRYPOINT ["lanner"]
# Docker kills it ten seconds after asking it to stop.
CMD ["serve", "--bind", "0.0.0.0", "--stop-timeout", "5s", "--log-files", "0"]
