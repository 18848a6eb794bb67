package io.lanner.amqp;

import io.lanner.amqp.message.Codec;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Passes input on in whole frames, since protonj2 would keep an object for each piece of one that trickles in. */
final class WholeFrames extends ByteToMessageDecoder {
    static final int FRAME_BYTES = 128 << 10;

    private static final int STRANGER_FRAME_BYTES = 4096;
    private static final int PROTOCOL_HEADER = 0x414D5150; // "AMQP"
    private static final int SMALLEST_BYTES = 8;

    private final BooleanSupplier signedIn;

    WholeFrames(BooleanSupplier signedIn) {
        this.signedIn = signedIn;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows the close.
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        int end = in.readerIndex();
        while (in.writerIndex() - end >= SMALLEST_BYTES) {
            int length = lengthOf(in.getInt(end));
            if (length > STRANGER_FRAME_BYTES && !signedIn.getAsBoolean()) {
                if (end == in.readerIndex()) { // Otherwise the frames before it may yet sign in.
                    in.clear();
                    context.close();
                    return;
                }
                break;
            }
            if (in.writerIndex() - end < length) {
                break;
            }
            end += length;
        }
        if (end > in.readerIndex()) {
            byte[] frames = new byte[end - in.readerIndex()];
            in.readBytes(frames);
            out.add(Bytes.of(frames));
        }
    }

    /** For what this has passed on. */
    static void checkPerformatives(Bytes frames) {
        for (Decoder in = new Decoder(frames); in.hasMore(); ) {
            int length = lengthOf(in.getInt());
            Bytes rest = in.getRaw(length - Integer.BYTES);
            int start = Math.max(SMALLEST_BYTES, Integer.BYTES * (rest.array()[rest.offset()] & 0xFF));
            if (start < length) {
                Codec.checkShape(new Bytes(rest.array(), rest.offset() - Integer.BYTES + start, length - start));
            }
        }
    }

    /** Of what starts with that number. A size that cannot be right goes on at once, to be refused. */
    static int lengthOf(int size) {
        return size == PROTOCOL_HEADER || size < SMALLEST_BYTES || size > FRAME_BYTES ? SMALLEST_BYTES : size;
    }
}
