package model

const val INF = Float.POSITIVE_INFINITY

/** By axis. */
class Limits(val min: List<Float>, val max: List<Float>) {
    fun fit(axis: Int, size: Float) = size.coerceIn(min[axis], max[axis])
    fun with(axis: Int, low: Float, high: Float) = Limits(min.at(axis, low), max.at(axis, high))
    fun exactly(axis: Int, size: Float) = with(axis, size, size)
    fun loose() = Limits(listOf(0f, 0f), max)
    fun less(by: List<Float>) = Limits(both { maxOf(0f, min[it] - by[it]) }, both { maxOf(0f, max[it] - by[it]) })
}

fun both(value: (Int) -> Float) = List(2, value)
fun List<Float>.at(axis: Int, value: Float) = both { if (it == axis) value else this[it] }

class Placed(
    val size: List<Float>,
    val children: List<Pair<List<Float>, Placed>> = listOf(),
    val tag: String? = null,
    private val ownBaseline: Float? = null,
) {
    val baseline: Float? get() = ownBaseline ?: children.mapNotNull { (at, child) -> child.baseline?.plus(at[1]) }.minOrNull()
}

typealias Measure = (Limits) -> Placed

class Step(
    val weight: Float = 0f,
    val pull: List<Float?> = listOf(null, null),
    val matchesParent: Boolean = false,
    val fills: Boolean = true,
    val tag: String? = null,
    val onBaseline: Boolean = false,
    val data: Any? = null,
    val wrap: (Limits, Measure) -> Placed = { limits, inner -> inner(limits) },
)

class Node(private val steps: List<Step>, private val takesGivenSize: Boolean, private val own: Measure) {
    val weight = steps.firstOrNull { it.weight > 0 }?.weight ?: 0f
    val matchesParent = steps.any { it.matchesParent }
    val fills = steps.all { it.fills }
    val onBaseline = steps.any { it.onBaseline }
    val data = steps.firstNotNullOfOrNull { it.data }
    private val tagged = steps.firstOrNull { it.tag != null }
    fun pull(axis: Int) = steps.firstNotNullOfOrNull { it.pull[axis] }

    fun measure(limits: Limits, from: Int = 0): Placed {
        val step = steps.getOrNull(from) ?: return own(limits)
        if (step !== tagged) return step.wrap(limits) { measure(it, from + 1) }
        val outer = path.also { path += "/" + hex(step.tag!!) }
        val given = givenSizes[path]?.takeIf { takesGivenSize }
        val placed = if (given == null) measure(limits, from + 1) else Placed(both { limits.fit(it, given[it]) })
        path = outer
        return Placed(placed.size, listOf(listOf(0f, 0f) to placed), step.tag)
    }
}

/** For what the model can't measure, such as a View, or text in another font. By the path of its tags. */
var givenSizes = mapOf<String, List<Float>>()
var path = ""
val said = mutableListOf<String>()
var askingIntrinsics = false
fun <T> intrinsically(ask: () -> T) = askingIntrinsics.let { was -> askingIntrinsics = true; ask().also { askingIntrinsics = was } }
private var siblings = mutableListOf<Node>()

fun nodesOf(content: () -> Unit): List<Node> {
    val outer = siblings
    siblings = mutableListOf()
    content()
    return siblings.also { siblings = outer }
}

fun emit(steps: List<Step>, takesGivenSize: Boolean = false, own: Measure = { Placed(it.min) }) {
    siblings.add(Node(steps, takesGivenSize, own))
}

class Spacing(val gap: Float = 0f, val pull: Float = 0f, val spread: String = "") {
    fun starts(sizes: List<Float>, room: Float): List<Float> {
        val spare = room - sizes.sum() - gap * (sizes.size - 1)
        val extra = when (spread) {
            "between" -> spare / maxOf(1, sizes.size - 1)
            "evenly" -> spare / (sizes.size + 1)
            else -> 0f
        }
        val first = if (spread == "evenly") extra else spare * pull
        return sizes.runningFold(first) { at, size -> at + size + gap + extra }
    }
}

fun line(nodes: List<Node>, limits: Limits, axis: Int, spacing: Spacing, pull: Float): Placed {
    val placed = arrayOfNulls<Placed>(nodes.size)
    var used = 0f
    val shares = !(askingIntrinsics && limits.max[axis] == INF)
    for ((at, node) in nodes.withIndex()) if (node.weight == 0f || !shares) {
        placed[at] = node.measure(limits.loose().with(axis, 0f, maxOf(0f, limits.max[axis] - used)))
        used += placed[at]!!.size[axis] + spacing.gap
    }
    val weighted = nodes.indices.filter { placed[it] == null }
    val whole = if (limits.max[axis] == INF) limits.min[axis] else limits.max[axis]
    val unit = maxOf(0f, whole - used - spacing.gap * (weighted.size - 1)) / weighted.map { nodes[it].weight }.sum()
    for (at in weighted) {
        val share = unit * nodes[at].weight
        placed[at] = nodes[at].measure(limits.loose().with(axis, if (nodes[at].fills) share else 0f, share))
    }
    val sizes = placed.map { it!!.size[axis] }
    val baselines = nodes.mapIndexed { at, node -> placed[at]!!.baseline?.takeIf { node.onBaseline } }
    val drops = baselines.map { own -> own?.let { baselines.filterNotNull().max() - it } }
    val breadth = nodes.indices.maxOfOrNull { placed[it]!!.size[1 - axis] + (drops[it] ?: 0f) } ?: 0f
    val size = both { limits.fit(it, if (it == axis) sizes.sum() + spacing.gap * (sizes.size - 1) else breadth) }
    val starts = spacing.starts(sizes, size[axis])
    return Placed(size, nodes.mapIndexed { at, node ->
        val spare = size[1 - axis] - placed[at]!!.size[1 - axis]
        both { if (it == axis) starts[at] else drops[at] ?: (spare * (node.pull(it) ?: pull)) } to placed[at]!!
    })
}

fun flow(nodes: List<Node>, limits: Limits, spacing: Spacing, lineGap: Float, most: Int): Placed {
    val lines = mutableListOf(mutableListOf<Node>())
    var used = 0f
    for (node in nodes) {
        val width = node.measure(limits.loose()).size[0]
        if (used > 0 && (used + width > limits.max[0] + 0.5f || lines.last().size == most)) { lines.add(mutableListOf()); used = 0f }
        lines.last().add(node)
        used += width + spacing.gap
    }
    val rows = lines.map { row -> Node(listOf(), false) { line(row, it.with(0, limits.min[0], it.max[0]), 0, spacing, 0f) } }
    return line(rows, limits, 1, Spacing(lineGap), 0f)
}

fun box(nodes: List<Node>, limits: Limits, passesMinimum: Boolean, pulls: List<Float> = listOf(0f, 0f)): Placed {
    val first = nodes.map { if (it.matchesParent) null else it.measure(if (passesMinimum) limits else limits.loose()) }
    val size = both { axis -> limits.fit(axis, first.maxOfOrNull { it?.size?.get(axis) ?: 0f } ?: 0f) }
    return Placed(size, nodes.mapIndexed { at, node ->
        val placed = first[at] ?: node.measure(Limits(size, size))
        both { (size[it] - placed.size[it]) * (node.pull(it) ?: pulls[it]) } to placed
    })
}

fun hex(text: String) = text.map { "%04x".format(it.code) }.joinToString("")

fun unhex(digits: String) = digits.chunked(4).map { it.toInt(16).toChar() }.joinToString("")

/** What an id of R stands for: a string, a length, or a picture's width and height. */
var resources = listOf<List<String>>()
var screen = listOf(0f, 0f)

private fun StringBuilder.report(placed: Placed, x: Float, y: Float, outer: String) {
    val own = placed.tag?.let { "$outer/${hex(it)}" }
    if (own != null) append("$own:$x,$y,${x + placed.size[0]},${y + placed.size[1]} ")
    for ((at, child) in placed.children) report(child, x + at[0], y + at[1], own ?: outer)
}

/**
 * The input starts with a line of resources, and one for each weight of the font. Each later line is a screen's
 * number, its size, and `path:width,height` for each size that is given.
 */
fun run(screens: List<() -> Unit>) {
    resources = readln().split(" ").map { it.split(",") }
    faces = List(3) { readln().split(" ").map { it.split(":") }.associate { (key, units) -> unhex(key) to units.toFloat() } }
    for (job in generateSequence(::readLine)) {
        val words = job.trim().split(" ")
        givenSizes = words.drop(3).map { it.split(":") }.associate { (key, size) -> key to size.split(",").map(String::toFloat) }
        said.clear()
        screen = both { words[1 + it].toFloat() }
        path = ""
        askingIntrinsics = false
        val boxes = runCatching {
            val whole = box(nodesOf(screens[words[0].toInt()]), Limits(listOf(0f, 0f), screen), false)
            buildString { report(whole, 0f, 0f, "") }
        }
        val failure = boxes.exceptionOrNull()?.let { it.cause ?: it }?.toString().orEmpty()
        println("${boxes.getOrDefault("")}|${said.joinToString(" ", transform = ::hex)}|${hex(failure)}")
    }
}
