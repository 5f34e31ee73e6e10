/**
 * Where two pictures differ, as "x,y" of each small square whose average colour does. Averaging
 * forgives a letter drawn half a pixel over, but not a dot or a line that is missing.
 */
export const differences = (page, png, svg) =>
  page.evaluate(
    async (sources) => {
      const SQUARE = 8;
      const TOLERANCE = 36;
      const images = sources.map((src) => Object.assign(new Image(), { src }));
      await Promise.all(images.map((image) => image.decode()));
      const { width, height } = images[0];
      if (Math.abs(images[1].height - height) > 2) return ['the height'];
      const [seen, saved] = images.map((image) => {
        const canvas = new OffscreenCanvas(width, height).getContext('2d');
        canvas.filter = 'blur(2px)';
        canvas.drawImage(image, 0, 0);
        return canvas.getImageData(0, 0, width, height).data;
      });
      const found = new Set();
      for (let y = SQUARE; y < height - SQUARE; y++) {
        for (let x = SQUARE; x < width - SQUARE; x++) {
          const at = (y * width + x) * 4;
          if ([0, 1, 2].some((part) => Math.abs(seen[at + part] - saved[at + part]) > TOLERANCE)) {
            found.add(`${x - (x % SQUARE)},${y - (y % SQUARE)}`);
          }
        }
      }
      return [...found];
    },
    [
      `data:image/png;base64,${png.toString('base64')}`,
      `data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}`
    ]
  );
