# The one source of the student's notebook and script, and of their solutions. README.md explains its marks.
# A result is named before it is returned, so that the student has a name to fill in.
# ruff: noqa: RET504
# %% intro
import checks
import numpy as np

with np.load("digits.npz") as digits:
    pixels = digits["greys"].T / 15
    labels = digits["labels"]
    is_test = digits["is_test"]

X_train, labels_train = pixels[:, ~is_test], labels[~is_test]
X_test, labels_test = pixels[:, is_test], labels[is_test]


def draw(x):
    for row in x.reshape(14, 14):
        print("".join(2 * " .:*#"[round(4 * ink)] for ink in row))


print("X_train:", X_train.shape, " X_test:", X_test.shape)
draw(X_train[:, 0])


# %% softmax
def softmax(Z):
    shifted = Z - Z.max(axis=0, keepdims=True)  # blank
    exponentials = np.exp(shifted)  # blank
    A = exponentials / exponentials.sum(axis=0, keepdims=True)  # blank
    return A


checks.softmax(softmax)


# %% cost
def one_hot(labels):
    return np.eye(10)[:, labels]


def cost(A, Y):
    m = Y.shape[1]  # blank
    losses = -(Y * np.log(A)).sum(axis=0)  # blank
    J = losses.sum() / m  # blank
    return J


checks.cost(cost)
Y_train = one_hot(labels_train)


# %% linear_gradients
def linear_gradients(W, b, X, Y):
    m = X.shape[1]
    A = softmax(W @ X + b)  # blank
    delta = A - Y  # blank
    dW = delta @ X.T / m  # blank
    db = delta.sum(axis=1, keepdims=True) / m  # blank
    return dW, db


checks.linear_gradients(linear_gradients)


# %% finite_differences
def finite_differences(f, W, epsilon=1e-5):
    gradient = np.zeros(W.shape)
    for index in np.ndindex(W.shape):
        step = np.zeros(W.shape)
        step[index] = epsilon
        derivative = (f(W + step) - f(W - step)) / (2 * epsilon)  # blank
        gradient[index] = derivative
    return gradient


checks.finite_differences(finite_differences)

rng = np.random.default_rng(0)
X_few, Y_few = X_train[:, ::2001], Y_train[:, ::2001]
W = rng.normal(0, 0.1, (10, 196))
b = np.zeros((10, 1))
dW, db = linear_gradients(W, b, X_few, Y_few)
checks.gradients_agree(dW, finite_differences(lambda W: cost(softmax(W @ X_few + b), Y_few), W))


# %% descend
def descend(W, b, X, Y, rate):
    dW, db = linear_gradients(W, b, X, Y)
    new_W = W - rate * dW  # blank
    new_b = b - rate * db  # blank
    return new_W, new_b


def accuracy(A, labels):
    predictions = A.argmax(axis=0)  # blank
    return np.mean(predictions == labels)


checks.descend(descend)
checks.accuracy(accuracy)

W = np.zeros((10, 196))
b = np.zeros((10, 1))
for epoch in range(100):
    if epoch % 20 == 0:
        checks.show_cost(epoch, cost(softmax(W @ X_train + b), Y_train))
    W, b = descend(W, b, X_train, Y_train, rate=1.0)
checks.show_accuracy(accuracy(softmax(W @ X_test + b), labels_test))


# %% forward
def forward(network, X):
    W1, b1, W2, b2 = network
    S = W1 @ X + b1  # blank
    H = np.maximum(0, S)  # blank
    Z = W2 @ H + b2  # blank
    A = softmax(Z)  # blank
    return H, A


checks.forward(forward)


# %% backward
def backward(network, X, Y):
    W2 = network[2]
    m = X.shape[1]
    H, A = forward(network, X)
    delta2 = A - Y  # blank
    dW2 = delta2 @ H.T / m  # blank
    db2 = delta2.sum(axis=1, keepdims=True) / m  # blank
    delta1 = (W2.T @ delta2) * (H > 0)  # blank
    dW1 = delta1 @ X.T / m  # blank
    db1 = delta1.sum(axis=1, keepdims=True) / m  # blank
    return [dW1, db1, dW2, db2]


checks.backward(backward)

small = [rng.normal(0, 0.1, shape) for shape in [(5, 196), (5, 1), (10, 5), (10, 1)]]


def cost_with(W1):
    _, A = forward([W1, *small[1:]], X_few)
    return cost(A, Y_few)


checks.gradients_agree(backward(small, X_few, Y_few)[0], finite_differences(cost_with, small[0]))


# %% new_network
def new_network(inputs, units, classes, rng):
    W1 = rng.normal(0, np.sqrt(2 / inputs), (units, inputs))  # bug: np.zeros((units, inputs))
    b1 = np.zeros((units, 1))
    W2 = rng.normal(0, np.sqrt(1 / units), (classes, units))
    b2 = np.zeros((classes, 1))
    return [W1, b1, W2, b2]


checks.new_network(new_network)


# %% mini_batches
def mini_batches(X, Y, size, rng):
    m = X.shape[1]
    order = rng.permutation(m)
    batches = []
    for start in range(0, m, size):
        X_batch = X[:, order[start : start + size]]
        Y_batch = Y[:, order[start : start + size]]  # bug: Y[:, start : start + size]
        batches.append((X_batch, Y_batch))
    return batches


checks.mini_batches(mini_batches)


# %% probabilities
def probabilities(network, X):
    _, output = forward(network, X)
    A = output  # bug: softmax(output)
    return A


checks.probabilities(probabilities)


# %% train
def penalised_gradients(network, X, Y, l2):
    dW1, db1, dW2, db2 = backward(network, X, Y)
    W1, W2 = network[0], network[2]
    penalised_dW1 = dW1 + l2 * W1  # blank
    penalised_dW2 = dW2 + l2 * W2  # blank
    return [penalised_dW1, db1, penalised_dW2, db2]


checks.penalised_gradients(penalised_gradients)


def train(units=64, epochs=20, size=128, rate=0.003, l2=0.001):
    rng = np.random.default_rng(0)
    network = new_network(196, units, 10, rng)
    means = [0.0] * 4
    squares = [0.0] * 4
    steps = 0
    for epoch in range(1, epochs + 1):
        for X, Y in mini_batches(X_train, Y_train, size, rng):
            steps += 1
            for i, gradient in enumerate(penalised_gradients(network, X, Y, l2)):
                means[i] = 0.9 * means[i] + 0.1 * gradient
                squares[i] = 0.999 * squares[i] + 0.001 * gradient**2
                mean = means[i] / (1 - 0.9**steps)
                square = squares[i] / (1 - 0.999**steps)
                network[i] = network[i] - rate * mean / (np.sqrt(square) + 1e-8)
        if epoch % 5 == 0:
            checks.show_cost(epoch, cost(probabilities(network, X_train), Y_train))
    return network


network = train()
checks.reader(accuracy(probabilities(network, X_test), labels_test))

# %% finish
example = 0
draw(X_test[:, example])
A = probabilities(network, X_test[:, [example]])
for digit, a in enumerate(A[:, 0]):
    print(digit, f"{a:.3f}", "#" * round(40 * a))
