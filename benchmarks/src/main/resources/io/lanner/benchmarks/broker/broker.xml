<configuration xmlns="urn:activemq">
  <core xmlns="urn:activemq:core">
    <name>bench</name>
    <security-enabled>false</security-enabled>
    <jmx-management-enabled>false</jmx-management-enabled>
    <journal-type>@journal@</journal-type>
    <journal-datasync>true</journal-datasync>
    <journal-sync-transactional>true</journal-sync-transactional>
    <journal-sync-non-transactional>true</journal-sync-non-transactional>
    <journal-buffer-timeout>@bufferTimeoutNs@</journal-buffer-timeout>
    <journal-device-block-size>4096</journal-device-block-size>
    <journal-min-files>2</journal-min-files>
    <journal-pool-files>100</journal-pool-files>
    <journal-compact-min-files>50</journal-compact-min-files>
    <max-disk-usage>-1</max-disk-usage>
    <acceptors>
      <acceptor name="main">tcp://127.0.0.1:@port@?protocols=@protocol@;useEpoll=true;tcpSendBufferSize=1048576;tcpReceiveBufferSize=1048576;directDeliver=@directDeliver@</acceptor>
    </acceptors>
    @bridge@
    <address-settings>
      <address-setting match="#">
        <address-full-policy>PAGE</address-full-policy>
        <max-size-bytes>@pageAbove@</max-size-bytes>
        <auto-delete-queues>false</auto-delete-queues>
        <auto-delete-addresses>false</auto-delete-addresses>
      </address-setting>
    </address-settings>
    <addresses>
      <address name="bench-0">
        <anycast>
          <queue name="bench-0"/>
        </anycast>
      </address>
    </addresses>
  </core>
</configuration>
