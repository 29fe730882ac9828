"""Writes the kernel files in this directory with each format's own library.

Every 2-D file holds the same Conv2d(3, 4, (3, 5)) weights, and every 1-D file the same
Conv1d(2, 3, 7) weights. They are multiples of 1/64, so that each floating-point type stores them
exactly. responses*.npy are PyTorch's outputs for image.npy and signal.npy, with zero padding.
"""
import os, pickle

os.environ["KERAS_BACKEND"] = "torch"
import h5py, keras, numpy as np, onnx, safetensors.torch, scipy.io, torch
from torch import nn

torch.manual_seed(1)
network = nn.Sequential(nn.Conv2d(3, 4, (3, 5), padding=(1, 2)), nn.ReLU(), nn.Conv2d(4, 2, 3, stride=2))
network1d = nn.Sequential(nn.Conv1d(2, 3, 7, padding=3))
for layer in network[0], network1d[0]:
    layer.weight.data = torch.randint(-64, 65, layer.weight.shape) / 64
    layer.bias.data.zero_()
image, signal = torch.randn(1, 3, 6, 8), torch.randn(1, 2, 12)
np.save("image.npy", image[0].permute(1, 2, 0).numpy())
np.save("signal.npy", signal[0].T[None].numpy())
np.save("responses2d.npy", network[0](image)[0].detach().numpy())
np.save("responses1d.npy", network1d(signal)[0].detach().numpy())

state = network.state_dict()
weights, weights1d = state["0.weight"].numpy(), network1d[0].weight.detach().numpy()
convolution = weights[:, :, ::-1, ::-1].astype(float)
np.save("pytorch.npy", weights)
np.save("keras.npy", weights.transpose(2, 3, 1, 0))
np.save("kernelscope.npy", convolution.transpose(0, 2, 3, 1))
np.save("sporco.npy", np.asfortranarray(convolution.transpose(2, 3, 1, 0)[:, :, :, None]))
np.save("pytorch1d.npy", weights1d)
np.save("sporco1d.npy", weights1d[:, :, ::-1].T)
np.savez_compressed("state.npz", **{name: tensor.numpy() for name, tensor in state.items()})
scipy.io.savemat("matlab.mat", {"D": convolution.transpose(2, 3, 1, 0), "lambda": 0.1})
cells = np.empty(4, object)
cells[:] = list(convolution.transpose(0, 2, 3, 1))
scipy.io.savemat("cells.mat", {"filters": cells})
with h5py.File("plain.h5", "w") as file:
    file["bank"] = weights.astype(np.float16)

for name, dtype in dict(f16=torch.half, bf16=torch.bfloat16, f32=torch.float, f64=torch.double).items():
    safetensors.torch.save_file({k: v.to(dtype) for k, v in state.items()}, f"{name}.safetensors")
safetensors.torch.save_file(network1d.state_dict(), "conv1d.safetensors")

torch.onnx.export(network, image, "network.onnx", dynamo=False)
torch.onnx.export(network1d, signal, "conv1d.onnx", dynamo=False)
onnx.save(onnx.load("network.onnx"), "external.onnx", save_as_external_data=True, location="external.onnx.data", size_threshold=0)
model = onnx.load("network.onnx")
model.graph.initializer[0].CopyFrom(onnx.helper.make_tensor("0.weight", onnx.TensorProto.FLOAT16, weights.shape, weights.ravel()))
onnx.save(model, "typed.onnx")

model = keras.Sequential([keras.Input((6, 8, 3)), keras.layers.Conv2D(4, (3, 5), padding="same")])
model.set_weights([weights.transpose(2, 3, 1, 0), np.zeros(4)])
pixels = image.permute(0, 2, 3, 1).numpy()
np.testing.assert_allclose(model.predict(pixels, verbose=0)[0].transpose(2, 0, 1), np.load("responses2d.npy"), atol=1e-5)
model.compile("adam", "mse")
model.optimizer.build(model.trainable_variables)
for name in "network.keras", "network.weights.h5", "network.h5":
    model.save_weights(name) if ".weights" in name else model.save(name)
model = keras.Sequential([keras.Input((12, 2)), keras.layers.Conv1D(3, 7)])
model.set_weights([weights1d.T, np.zeros(3)])
model.save_weights("conv1d.weights.h5")

torch.save(state, "state.pt")
torch.save(state, "legacy.pth", _use_new_zipfile_serialization=False)
with open("bank.pkl", "wb") as file:
    pickle.dump(weights, file)
np.save("objects.npy", {"conv.weight": weights})
np.savez("objects.npz", model={"conv.weight": weights})
