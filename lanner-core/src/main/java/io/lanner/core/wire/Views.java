package io.lanner.core.wire;

import io.lanner.core.Acknowledgment;
import io.lanner.core.DeadLetter;
import io.lanner.core.MachineInfo;
import io.lanner.core.OutgoingInfo;
import io.lanner.core.PreparedTransaction;
import io.lanner.core.ReplicaInfo;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The encoding of what is told about other machines and prepared transactions. */
public final class Views {
    private Views() {}

    public static void put(DeadLetter letter, Encoder out) {
        out.putInt(letter.acknowledgment().number())
                .putString(letter.destination())
                .putString(letter.reason());
    }

    public static DeadLetter getDeadLetter(Decoder in) {
        return new DeadLetter(Acknowledgment.of(in.getInt()), in.getString(), in.getString());
    }

    static void put(MachineInfo machine, Encoder out) {
        out.putString(machine.name()).putUuid(machine.id()).putStrings(machine.addresses());
        out.putBoolean(machine.self()).putBoolean(machine.controller());
        out.putBoolean(machine.removed()).putBoolean(machine.connected());
        put(machine.certified(), out);
        out.putString(machine.problem())
                .putString(machine.site())
                .putBoolean(machine.router())
                .putString(machine.reportQueue())
                .putStrings(machine.gatewayFor());
    }

    static MachineInfo getMachine(Decoder in) {
        return new MachineInfo(
                in.getString(),
                in.getUuid(),
                in.getList(Decoder::getString),
                in.getBoolean(),
                in.getBoolean(),
                in.getBoolean(),
                in.getBoolean(),
                getTime(in),
                in.getString(),
                in.getString(),
                in.getBoolean(),
                in.getString(),
                in.getList(Decoder::getString));
    }

    static void put(OutgoingInfo queue, Encoder out) {
        out.putString(queue.path())
                .putString(queue.destination())
                .putString(queue.state().name());
        out.putLong(queue.count()).putLong(queue.bytes());
        putOptional(queue.oldest(), Views::put, out);
        putOptional(queue.delay(), Views::put, out);
        putOptional(queue.loss(), Views::put, out);
    }

    static OutgoingInfo getOutgoing(Decoder in) {
        return new OutgoingInfo(
                in.getString(),
                in.getString(),
                in.getEnum(OutgoingInfo.State.class),
                in.getLong(),
                in.getLong(),
                getOptional(in, Views::getTime),
                getOptional(in, Views::getDelay),
                getOptional(in, Views::getLoss));
    }

    static void put(PreparedTransaction branch, Encoder out) {
        put(
                branch.prepared(),
                out.putString(branch.xid()).putString(branch.state().name()));
        out.putInt(branch.sends()).putInt(branch.receives()).putStrings(branch.queues());
    }

    static PreparedTransaction getPrepared(Decoder in) {
        return new PreparedTransaction(
                in.getString(),
                in.getEnum(PreparedTransaction.State.class),
                getTime(in),
                in.getInt(),
                in.getInt(),
                in.getList(Decoder::getString));
    }

    private static void put(OutgoingInfo.Delay delay, Encoder out) {
        put(delay.since(), out.putString(delay.reason()));
        putOptional(delay.nextAttempt(), Views::put, out.putString(delay.address()));
    }

    private static OutgoingInfo.Delay getDelay(Decoder in) {
        return new OutgoingInfo.Delay(in.getString(), getTime(in), in.getString(), getOptional(in, Views::getTime));
    }

    private static void put(OutgoingInfo.Loss loss, Encoder out) {
        putOptional(loss.after(), Views::put, out.putLong(loss.count()));
        put(loss.until(), out);
    }

    private static OutgoingInfo.Loss getLoss(Decoder in) {
        return new OutgoingInfo.Loss(in.getLong(), getOptional(in, Views::getTime), getTime(in));
    }

    private static void put(Instant time, Encoder out) {
        out.putLong(time.toEpochMilli());
    }

    static void putText(String text, Encoder out) {
        out.putString(text);
    }

    static Instant getTime(Decoder in) {
        return Instant.ofEpochMilli(in.getLong());
    }

    static <T> void putOptional(Optional<T> value, BiConsumer<T, Encoder> put, Encoder out) {
        out.putBoolean(value.isPresent());
        value.ifPresent(present -> put.accept(present, out));
    }

    static <T> Optional<T> getOptional(Decoder in, Function<Decoder, T> get) {
        return in.getBoolean() ? Optional.of(get.apply(in)) : Optional.empty();
    }

    static void put(ReplicaInfo replica, Encoder out) {
        out.putString(replica.address())
                .putString(replica.clientAddress())
                .putString(replica.state().name());
        out.putLong(replica.lag()).putString(replica.note());
    }

    static ReplicaInfo getReplica(Decoder in) {
        return new ReplicaInfo(
                in.getString(), in.getString(), in.getEnum(ReplicaInfo.State.class), in.getLong(), in.getString());
    }
}
