package io.lanner.amqp;

import org.apache.qpid.protonj2.engine.EngineHandler;
import org.apache.qpid.protonj2.engine.EngineHandlerContext;
import org.apache.qpid.protonj2.engine.EnginePipeline;
import org.apache.qpid.protonj2.engine.IncomingAMQPEnvelope;
import org.apache.qpid.protonj2.engine.impl.ProtonConstants;
import org.apache.qpid.protonj2.types.transport.Flow;

/** Credit is unsigned, and protonj2 would take a very large one for none. */
final class CreditClamp implements EngineHandler {
    private static final long MOST = Integer.MAX_VALUE;

    /** Just below the handler that acts on frames. */
    static void install(EnginePipeline pipeline) {
        String name = ProtonConstants.AMQP_PERFORMATIVE_HANDLER;
        EngineHandler top = pipeline.find(name);
        pipeline.remove(name).addFirst("credit", new CreditClamp()).addFirst(name, top);
    }

    @Override
    public void handleRead(EngineHandlerContext context, IncomingAMQPEnvelope frame) {
        if (frame.getBody() instanceof Flow flow && flow.getLinkCredit() > MOST) {
            flow.setLinkCredit(MOST);
        }
        context.fireRead(frame);
    }
}
