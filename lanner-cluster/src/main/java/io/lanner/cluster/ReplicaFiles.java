package io.lanner.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.client.LocalDialer;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Digests;
import io.lanner.core.wire.Encoder;
import io.lanner.embedded.ReplicaDirectory;
import io.lanner.store.FileDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What a replica keeps beside its store.
 *
 * <pre>
 * replica/self       its id and address
 * replica/charter    how its group began, once it has one
 * replica/cards      how programs reach each replica
 * replica/log/       the Raft log
 * replica/incoming/  a store that is being made or copied
 * </pre>
 */
final class ReplicaFiles {
    private final ReplicaDirectory directory;
    private final Path own;

    ReplicaFiles(ReplicaDirectory directory) {
        this.directory = directory;
        this.own = directory.own();
    }

    Path path() {
        return directory.path();
    }

    /** A new one, unless it belongs to a group or may have been counted into one. */
    Fellow self(String address) throws IOException {
        Optional<Fellow> saved = read("self", Fellow::decode);
        if (saved.isPresent() && saved.get().address().equals(address)) {
            return saved.get();
        } else if (saved.isPresent() && charter().isPresent()) {
            throw unusable(path() + " is the replica at " + saved.get().address()
                    + "; give that as --replica-address, or start the new address with an empty directory");
        }
        Fellow self = new Fellow(UUID.randomUUID(), address);
        write("self", self::encode);
        return self;
    }

    /** Makes it a stranger to its group, for when it has lost the log that its id stands for. */
    void forgetSelf() throws IOException {
        Files.deleteIfExists(own.resolve("self"));
    }

    Optional<Charter> charter() throws IOException {
        return read(ReplicaDirectory.CHARTER, Charter::decode);
    }

    /** The log's directory comes first, so that without it a replica with a charter has lost its log. */
    void adopt(Charter charter) throws IOException {
        Files.createDirectories(log(charter).root());
        FileDisk.syncDirectory(log(charter).parent());
        FileDisk.syncDirectory(own);
        writeText(LocalDialer.TOKEN_FILE, charter.ownerToken() + "\n");
        write(ReplicaDirectory.CHARTER, charter::encode);
    }

    String ownerToken(String unlessThereIsOne) throws IOException {
        if (Files.notExists(path().resolve(LocalDialer.TOKEN_FILE))) {
            writeText(LocalDialer.TOKEN_FILE, charter().map(Charter::ownerToken).orElse(unlessThereIsOne) + "\n");
        }
        return Decoder.text(LocalDialer.readToken(path()));
    }

    /** By the replicas' addresses. */
    SortedMap<String, Card> cards() throws IOException {
        SortedMap<String, Card> cards = new TreeMap<>();
        read("cards", in -> in.getList(each -> Map.entry(each.getString(), Card.decode(each))))
                .orElse(List.of())
                .forEach(card -> cards.put(card.getKey(), card.getValue()));
        return cards;
    }

    /** Also in the forms that programs on this machine read. */
    void saveCards(SortedMap<String, Card> cards) throws IOException {
        write(
                "cards",
                out -> out.putList(
                        cards.entrySet(), (card, each) -> card.getValue().encode(each.putString(card.getKey()))));
        String certificates =
                cards.values().stream().map(Card::certificate).distinct().collect(Collectors.joining());
        if (!certificates.isEmpty()) {
            writeText(LocalDialer.CERTIFICATES_FILE, certificates);
        }
        writeText(
                LocalDialer.REPLICAS_FILE,
                cards.values().stream().map(card -> card.clientAddress() + "\n").collect(Collectors.joining()));
    }

    RaftFiles log(Charter charter) {
        return new RaftFiles(own.resolve("log"), charter.group());
    }

    FileDisk store() throws IOException {
        return new FileDisk(directory.store());
    }

    Path inStore(String name) {
        return directory.store().resolve(name);
    }

    boolean hasStore() throws IOException {
        return !store().list().isEmpty();
    }

    long freeBytes() {
        return own.toFile().getUsableSpace();
    }

    /** An empty directory, which {@link #finishIncoming} makes the store. */
    Path beginIncoming() throws IOException {
        RaftFiles.deleteTree(own.resolve("incoming"));
        return Files.createDirectory(own.resolve("incoming"));
    }

    void finishIncoming() throws IOException {
        FileDisk.syncDirectory(own.resolve("incoming"));
        Path old = setStoreAside();
        Files.move(own.resolve("incoming"), directory.store(), StandardCopyOption.ATOMIC_MOVE);
        directory.restrictStore();
        FileDisk.syncDirectory(path());
        RaftFiles.deleteTree(old);
    }

    void discardStore() throws IOException {
        Path old = setStoreAside();
        Files.createDirectory(directory.store());
        RaftFiles.deleteTree(old);
    }

    /** At one stroke, so that a crash cannot leave a part of it. */
    private Path setStoreAside() throws IOException {
        Path old = own.resolve("outdated");
        RaftFiles.deleteTree(old);
        return Files.move(directory.store(), old, StandardCopyOption.ATOMIC_MOVE);
    }

    /** From now on the store may hold entries that its group never agreed. */
    void beginDissolving() throws IOException {
        write("detaching", out -> {});
    }

    void refuseIfDissolving() {
        if (Files.exists(own.resolve("detaching"))) {
            throw unusable(
                    path()
                            + " is half detached; run lanner replica detach again, or start this replica with an empty directory");
        }
    }

    /** Leaves a lone queue manager's directory. */
    void dissolve() throws IOException {
        Files.deleteIfExists(path().resolve(LocalDialer.REPLICAS_FILE));
        Files.deleteIfExists(path().resolve(LocalDialer.CERTIFICATES_FILE));
        Files.deleteIfExists(own.resolve(ReplicaDirectory.CHARTER));
        FileDisk.syncDirectory(own);
        RaftFiles.deleteTree(own);
    }

    static MessageQueueException unusable(String why) {
        return new MessageQueueException(ErrorCode.DATA_DIRECTORY_UNUSABLE, why);
    }

    private <T> Optional<T> read(String name, Function<Decoder, T> fields) throws IOException {
        Path file = own.resolve(name);
        if (Files.notExists(file)) {
            return Optional.empty();
        }
        try {
            Decoder in = new Decoder(Bytes.of(Files.readAllBytes(file)));
            Bytes content = in.getBytes();
            if (!in.getRest().hasSameContent(Bytes.of(Digests.sha256(content)))) {
                throw Decoder.garbled("its digest differs");
            }
            return Optional.of(fields.apply(new Decoder(content)));
        } catch (MessageQueueException e) {
            throw unusable(file + " is damaged; start this replica with an empty directory, and it copies the others");
        }
    }

    private void write(String name, Consumer<Encoder> fields) throws IOException {
        Encoder content = new Encoder(256);
        fields.accept(content);
        directory.write(
                own.resolve(name),
                new Encoder(256)
                        .putBytes(content.bytes())
                        .putRaw(Bytes.of(Digests.sha256(content.bytes())))
                        .bytes()
                        .toArray());
    }

    private void writeText(String name, String text) throws IOException {
        directory.write(path().resolve(name), text.getBytes(UTF_8));
    }
}
